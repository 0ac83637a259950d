import { stand } from './sentinel';

stand();
